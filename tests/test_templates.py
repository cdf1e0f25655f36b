from pathlib import Path

TEMPLATES = Path(__file__).parent.parent / "templates"
LONGEST_LINE = 120


def test_no_template_line_is_too_long_to_read():
    templates = [path for path in TEMPLATES.rglob("*") if path.is_file()]
    too_long = [
        f"{path.relative_to(TEMPLATES)}:{number}"
        for path in templates
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
        if len(line) > LONGEST_LINE
    ]
    assert templates
    assert too_long == []
