"""Buttons and links that lead to a page which is another test's subject, and so is not drawn."""

from urllib.parse import urlencode

from games.tables.reading import load

from .playing import control

WOULD_SEND = """(button) => button.form.checkValidity() && {
  method: button.getAttribute("formmethod") ?? button.form.getAttribute("method"),
  url: button.hasAttribute("formaction") ? button.formAction : button.form.action,
  fields: [...new FormData(button.form, button)],
}"""


def submit(page, action):
    """Post what the button would, with the page's cookies. Returns where that would lead."""
    control(page, action).click(trial=True)  # it is enabled, and nothing covers it
    sent = control(page, action).evaluate(WOULD_SEND)
    assert sent["method"] == "post"
    answer = page.request.post(
        sent["url"],
        data=urlencode([tuple(field) for field in sent["fields"]]),
        headers={"Content-Type": "application/x-www-form-urlencoded"},
        max_redirects=0,
    )
    assert answer.status == 302, answer.text()
    return answer.headers["location"]


def follow(page, link):
    """The server's answer to a link that shows on the page, which stays where it is."""
    link.click(trial=True)
    answer = page.request.get(link.evaluate("link => link.href"))
    assert answer.ok
    return answer


def table_at(path):
    return load(slug=path.split("/")[2])
