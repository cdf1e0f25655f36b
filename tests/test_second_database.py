from tests.second_database import asked, enough


def test_a_list_of_any_length_is_one_statement_but_a_new_key_or_size_is_news():
    sql = 'UPDATE "log" SET "a" = %s WHERE "id" IN ({})'
    usual = set(asked(sql.format("%s"), ['{"wind": 1}', 1]))
    assert set(asked(sql.format("%s, %s"), ['{"wind": 2}', 2, 3])) == usual
    for params in (['{"fog": 1}', 1], ['{"wind": 1}', 2**31], ['{"wind": 1}', "x" * 80]):
        assert set(asked(sql.format("%s"), params)) - usual


def test_the_cheapest_tests_that_ask_everything_are_enough():
    tests = {"a": (1, [1]), "b": (2, [2]), "c": (3, [1, 2]), "d": (9, [1, 3])}
    notes = {name: {"queries": count, "asked": sql} for name, (count, sql) in tests.items()}
    assert enough(notes) == {"b", "d"}
