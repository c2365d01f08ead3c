from tests.bench.adventure_inputs import counts


def test_what_is_made_up_at_the_table_takes_few_inputs(home):
    most = counts(home)
    assert most["quick_challenge"] <= 10 and most["quick_adversary"] <= 10 and most["new_hero"] <= 25
