"""Whether a known layout is fair, and how hard."""
