import secrets

from django.test import Client

from api.services import make_key

READS = ["ships", "recaps", *(f"voyages/{{}}{it}" for it in ("", "/log", "/places", "/aims"))]


def with_key(campaign, gm, *, for_gm):
    secret = make_key(campaign=campaign, gm=gm, name="Bot", for_gm=for_gm)
    headers = {"Authorization": f"Bearer {secret}", "Idempotency-Key": "first"}
    return Client(headers=headers, enforce_csrf_checks=True)


def get(client, path):
    response = client.get(f"/api/v1/{path}")
    assert response.status_code == 200, response.text
    return response.json()


def post(client, voyage, path, once=None, **body):
    url, headers = (
        f"/api/v1/voyages/{voyage.pk}/{path}",
        {"Idempotency-Key": once or secrets.token_hex()},
    )
    return client.post(url, body, "application/json", headers=headers)


def all_it_reads(client, voyage):
    return {f"api/{path}": str(get(client, path.format(voyage.pk))) for path in READS}
