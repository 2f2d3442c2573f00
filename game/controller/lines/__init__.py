"""Line mode for people: in words, for screen readers and simple terminals."""
