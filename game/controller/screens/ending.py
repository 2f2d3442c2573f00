# OLD: until cli/modes/screen.py has moved.
stars_to_share = print
