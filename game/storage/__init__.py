"""Everything that lasts between runs: saved games, scores, records, settings and boards."""
