from hazards.engine.commands import Buy, Sell, ShareOut
from hazards.engine.state import Options
from tests.voyages.sailing import order, put_to_sea


def test_a_sale_is_told_before_the_share_out_that_it_paid_for(as_stranger, campaign, link):
    voyage = put_to_sea(campaign, options=Options(cargo=True, ports=True))
    order(voyage, Buy(goods="Sugar", tons=10))
    order(voyage, Sell(goods="Sugar", tons=10, price=900))
    order(voyage, ShareOut(amount=900, shares={"captain": 2}))
    told = as_stranger.get(link.get_absolute_url(), follow=True).text
    assert told.index("She sold 10 tons") < told.index("The company shared out")
