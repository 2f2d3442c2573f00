"""Files and the database: boards, scripts, records, saved games."""
