import pytest

from mototeach.store.database import Database


def test_a_callback_waits_for_the_commit_and_is_dropped_by_a_rollback(tmp_path):
    database, calls = Database(tmp_path), []

    def write_more():
        database.write("INSERT INTO classes VALUES ('ours', 0, '')", [[]])
        calls.append("committed")

    with pytest.raises(KeyError), database.transaction():
        database.on_commit(lambda: calls.append("rolled back"))
        raise KeyError
    with database.transaction():
        with database.transaction():
            database.on_commit(write_more)
        assert calls == []
    database.on_commit(lambda: calls.append("at once"))
    assert calls == ["committed", "at once"]
    assert Database(tmp_path).read("SELECT id FROM classes") == [("ours",)]
