from playwright.sync_api import expect

from tests.browser.looks import assert_sound
from tests.voyages.sailing import order, put_to_sea
from tests.voyages.transfer.samples import build_campaign
from tests.voyages.transfer.trips import under_way
from voyages.jobs.worker import work


def test_a_campaign_goes_out_and_comes_back_in_mid_fire(gm_page, gm, tmp_path):
    campaign = build_campaign(gm)
    gm_page.goto(f"/voyages/{under_way(campaign, 'Petrel').pk}/export/")
    assert_sound(gm_page)
    with gm_page.expect_download() as download:
        gm_page.get_by_role("link", name="export the whole campaign").click()
    assert download.value.suggested_filename == "the-salt-road-campaign-gm.json"
    download.value.save_as(tmp_path / "campaign.json")

    gm_page.get_by_role("link", name="import a voyage or a campaign").click()
    gm_page.get_by_role("button", name="Preview").click()
    expect(gm_page.get_by_text("Choose a file.")).to_be_visible()
    assert_sound(gm_page)
    gm_page.get_by_label("JSON export").set_input_files(tmp_path / "campaign.json")
    gm_page.get_by_role("button", name="Preview").click()
    expect(gm_page.get_by_text("Waiting for the table")).to_be_visible()
    assert_sound(gm_page)
    gm_page.get_by_role("button", name="Import the campaign").click()
    expect(gm_page.get_by_text("Imported The Salt Road.")).to_be_visible()
    assert gm.campaigns.count() == 2


def test_a_player_waits_for_the_pdf_and_keeps_the_web_page(new_phone, campaign, link, tmp_path):
    voyage = put_to_sea(campaign)
    order(voyage)
    phone = new_phone()
    phone.goto(f"{link.get_absolute_url()}voyages/{voyage.pk}/")
    phone.get_by_role("link", name="Export").click()
    phone.get_by_role("link", name="PDF").click()
    expect(phone.get_by_role("heading", name="Setting the log in type")).to_be_visible()
    with phone.expect_download() as download:
        work()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    expect(phone.get_by_role("heading", name="The PDF is ready")).to_be_visible()

    phone.get_by_role("link", name="Back to the voyage").click()
    phone.get_by_role("link", name="Export").click()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Web page").click()
    download.value.save_as(tmp_path / "log.html")
    phone.goto((tmp_path / "log.html").as_uri())
    expect(phone.get_by_role("heading", name="Petrel")).to_be_visible()
    assert phone.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert_sound(phone)
