"""The page that the service worker shows with no signal."""


def test_the_worker_speaks_the_language_of_the_page_and_chooses_none_for_the_reader(client):
    answer = client.get("/service-worker.js?language=es", headers={"Accept-Language": "en"})
    assert "a salvo" in answer.text
    assert not answer.cookies
    for language in ("en", "nonsense"):
        assert "your hand is safe" in client.get(f"/service-worker.js?language={language}").text
