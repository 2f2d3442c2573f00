"""One game from deal to verdict. Nothing here reads or writes anything."""
