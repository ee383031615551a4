"""The cache's bound."""

from registry_tools.support import cache


def test_the_cache_drops_the_oldest_past_its_size(monkeypatch, tmp_path):
    monkeypatch.setenv("REGTOOL_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "MAX_BYTES", 200_000)
    store = cache.Cache(tmp_path, str, enabled=True)
    for number in range(1000):
        store.put(str(number), "x" * 10_000)
    assert store.get("0") is None and store.get("999")
