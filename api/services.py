"""Making and revoking keys."""

import secrets

from django.contrib.auth.models import User

from api.models import ApiKey, working_keys
from campaigns.models import Campaign
from common.refusals import Refusal

MOST_KEYS = 20


def make_key(*, campaign: Campaign, gm: User, name: str, for_gm: bool) -> str:
    """Gives the secret, which nothing can show again."""
    if working_keys().filter(campaign=campaign).count() >= MOST_KEYS:
        raise Refusal(f"A campaign can have {MOST_KEYS} keys. Revoke one first.")
    secret = f"shipslog_{secrets.token_urlsafe(32)}"
    campaign.api_keys.create(made_by=gm, name=name, for_gm=for_gm, digest=ApiKey.digest_of(secret))
    return secret


def revoke_key(*, campaign: Campaign, key_id: int) -> None:
    campaign.api_keys.filter(pk=key_id).delete()
