from tests.support.league import rank_correlation


def test_after_30_games_each_ratings_follow_strength():
    assert rank_correlation(players=1000, games=30, seed=1) >= 0.9
