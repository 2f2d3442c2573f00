from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RUN = ROOT / "run.py"
FIXTURES = ROOT / "tests" / "fixtures"
