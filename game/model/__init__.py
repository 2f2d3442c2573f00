"""The game's basic types and rules: grids, boards, positions and moves. It does no I/O."""
