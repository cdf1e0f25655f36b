from tests.routes.table import ITS_GMS, form, pages
from tests.webhooks.mock_discord import ADDRESS
from tests.webhooks.posting import connect, publish
from webhooks.models import Post


def connected(world):
    publish(world.campaign)
    connect(world.campaign, days=False)
    world.ids["post_id"] = Post.objects.last().pk


def with_a_refusal(world):
    connected(world)
    Post.objects.update(waiting=True, left_alone=False, refusal="Discord refused it.")


ROUTES = [
    form("discord", ITS_GMS, {"address": ADDRESS}),
    pages("discord-outbox", ITS_GMS),
    form("discord-days", ITS_GMS, on="discord", given=connected),
    form("discord-test", ITS_GMS, on="discord", given=connected),
    form("discord-send", ITS_GMS, on="discord", given=connected),
    form("discord-disconnect", ITS_GMS, on="discord", given=connected),
    form("discord-retry", ITS_GMS, on="discord", given=with_a_refusal),
    form("discord-dismiss", ITS_GMS, on="discord", given=with_a_refusal),
]
