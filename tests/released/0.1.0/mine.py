import pandas as pd


def liked(ratings, least):
    return (ratings >= least).astype(float)


def every_other(similarities, n):
    return [pool[::2][:n] for pool in similarities.nearest.to_lists()]


def decade(items):
    return pd.get_dummies(items["year"] // 10).to_numpy(dtype=float)
