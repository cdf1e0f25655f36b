"""Fetching an export as a reader would."""

from io import BytesIO

from pypdf import PdfReader

from voyages.jobs.worker import work

EXTENSIONS = ("md", "csv", "json", "html", "foundry.json", "pdf")


def gm_url(voyage, extension):
    return f"/voyages/{voyage.pk}/export.{extension}"


def players_url(voyage, extension):
    return f"/p/{voyage.ship.campaign.shared_link.token}{gm_url(voyage, extension)}"


def fetch(client, url):
    response = client.get(url)
    if response.status_code == 202:
        while work():
            pass
        response = client.get(url)
    assert response.status_code == 200
    assert response.streaming
    return response.getvalue()


def read(client, url):
    data = fetch(client, url)
    return pdf_text(data) if data.startswith(b"%PDF") else data.decode("utf-8-sig")


def pdf_text(data):
    return " ".join(
        " ".join(page.extract_text() for page in PdfReader(BytesIO(data)).pages).split()
    )
