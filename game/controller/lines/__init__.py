"""Line mode: the game in typed lines and printed words, for screen readers and simple terminals."""
