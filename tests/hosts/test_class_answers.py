import pytest

import mototeach as mt
from mototeach.core.host import host
from tests import SAMPLES
from tests.classroom.conftest import Day, answer_all


def test_a_name_and_a_backup_give_the_reports_table(tmp_path):
    day = Day(host().folder())
    (fox,) = day.pupils(1)
    day.send("exit", "2.")
    answer_all(fox, "211")
    (path := tmp_path / "backup.json").write_text(day.exported("backup"), encoding="utf-8")
    table = mt.class_answers(" ours ")
    assert table.equals(mt.class_answers(path)) and table.equals(mt.class_answers(str(path)))
    assert table.astype("string").fillna("").to_dict("records") == day.answers()
    assert table["Correct"].tolist() == [1, 1, 0]
    day.school.add("Ours")
    with pytest.raises(mt.MotoTeachError, match="Several classes"):
        mt.class_answers("Ours")
    with pytest.raises(mt.MotoTeachError, match="The classes are: Ours, Ours"):
        mt.class_answers("Theirs")


def test_a_backup_of_version_1_has_no_times():
    table = mt.class_answers(SAMPLES / "class-v1-busy.json")
    assert len(table) > 0 and table["Time"].isna().all()
