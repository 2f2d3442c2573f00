"""The shortest argument for a cell, and its words."""
