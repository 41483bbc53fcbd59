import re
from collections import Counter
from pathlib import Path

import pigstation


def test_no_two_classes_have_one_name():
    sources = (path.read_text("utf-8") for path in Path(pigstation.__file__).parent.rglob("*.py"))
    names = Counter(name for text in sources for name in re.findall(r"(?m)^class (\w+)", text))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
