"""What a page may load and run. The browser tests fail on anything that the policy blocks."""


def test_the_content_security_policy_is_strict(client, db):
    for path in ("/", "/rules/", "/nowhere/"):
        policy = client.get(path)["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
