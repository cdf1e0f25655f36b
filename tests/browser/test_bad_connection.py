"""Pages on a connection that holds, drops and repeats what they send."""

from itertools import pairwise

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from ships.models import Ship
from ships.services import officer_link
from tests.browser import proxy as faults
from tests.browser.bridge import button, expect_day
from tests.conftest import PASSWORD
from tests.voyages.sailing import holder, order, put_to_sea, state
from voyages import limits
from voyages.services.notes import write_entry, write_notes

pytestmark = pytest.mark.slow

NOTE_POLLS = """
window.polls = [];
const realFetch = fetch;
window.fetch = (path, options) => {
  polls.push({ at: performance.now(), held: path.includes("wait=1") });
  return realFetch(path, options);
};
"""


@pytest.fixture
def voyage(campaign):
    return put_to_sea(campaign, miles=9000, rules="none")


@pytest.fixture
def bridge(gm_page, proxy, voyage):
    gm_page.goto(proxy.url + voyage.get_absolute_url())
    return gm_page


@pytest.fixture
def phone(new_phone, proxy, voyage):
    page = new_phone()
    page.add_init_script(NOTE_POLLS)
    page.goto(proxy.url + officer_link(officer=holder(voyage, "cook")).get_absolute_url())
    return page


def alert(page, words):
    return page.get_by_role("alert").filter(has_text=words)


def pen(phone):
    return phone.get_by_label("Write in the log")


def entries(voyage):
    return list(voyage.notes.exclude(author="").order_by("pk").values_list("text", flat=True))


def expect_to_follow(page, voyage, news="Land ho"):
    voyage.refresh_from_db()
    write_notes(voyage=voyage, day=voyage.day, texts={"public": ("", news)})
    expect(page.locator(f"#day-{voyage.day}")).to_contain_text(news)


def polls_after(page, count):
    """The page's next `count` polls."""
    page.evaluate("polls.length = 0")
    page.wait_for_function("count => polls.length >= count", arg=count, timeout=60_000)
    return page.evaluate("polls")[:count]


def gaps(polls):
    return [later["at"] - earlier["at"] for earlier, later in pairwise(polls)]


def test_a_write_that_hangs_is_given_up_and_the_page_follows_again(phone, proxy, voyage):
    phone.evaluate("addEventListener('htmx:beforeSend', (it) => (window.sent = it.detail.xhr))")
    hold = proxy.next_write(proxy.hold())
    pen(phone).fill("Soup again")
    button(phone, "Sign it").click()
    assert 0 < phone.evaluate("sent.timeout") < 15_000
    expect(alert(phone, "Waiting for Shipslog")).to_be_in_viewport()
    phone.evaluate("sent.timeout = 1")
    expect(alert(phone, "try")).to_be_in_viewport()
    expect_to_follow(phone, voyage)
    expect(pen(phone)).to_have_value("Soup again")

    hold.release()
    button(phone, "Sign it").click()
    expect(pen(phone)).to_have_value("")
    expect(phone.get_by_role("alert")).to_have_count(0)
    assert entries(voyage) == ["Soup again"]


def test_a_retry_carries_the_lost_token_and_the_next_write_a_fresh_one(phone, proxy, voyage):
    proxy.every_write(faults.drop_reply)
    pen(phone).fill("Aye")
    button(phone, "Sign it").click()
    expect(phone.locator("#day-0")).to_contain_text("Aye")
    proxy.mend()
    for _ in range(2):
        pen(phone).fill("Aye")
        button(phone, "Sign it").click()
        expect(pen(phone)).to_have_value("")
    lost, *_, retry, later = (write.form["once"] for write in proxy.writes())
    assert lost == retry != later
    assert entries(voyage) == ["Aye", "Aye"]


def test_an_incident_whose_reply_was_lost_is_logged_once(bridge, proxy, voyage):
    bridge.get_by_role("link", name="Log an incident").click()
    bridge.get_by_label("What happened").fill("A whale")
    proxy.every_write(faults.drop_reply)
    button(bridge, "Log it").click()
    expect(bridge.locator("#day-0")).to_contain_text("A whale")
    expect(alert(bridge.get_by_role("dialog"), "try it again")).to_be_in_viewport()
    proxy.mend()
    button(bridge, "Log it").click()
    expect(bridge.get_by_role("dialog")).to_be_hidden()
    assert voyage.steps.count() == 2


@pytest.mark.parametrize("fault", [faults.tunnel_offline, faults.captive_portal])
def test_another_servers_page_is_a_lost_connection(phone, proxy, voyage, fault):
    proxy.choose = lambda request: fault
    expect(alert(phone, "The connection is lost")).to_be_in_viewport()
    pen(phone).fill("Soup again")
    button(phone, "Sign it").click()
    expect(alert(phone, "cannot be reached")).to_be_in_viewport()
    proxy.mend()
    expect_to_follow(phone, voyage)
    expect(alert(phone, "The connection is lost")).to_have_count(0)
    expect(pen(phone)).to_have_value("Soup again")


def test_a_refused_entry_outlives_the_next_update(phone, voyage):
    for _ in range(limits.ENTRIES_A_MINUTE):
        write_entry(voyage=voyage, officer=holder(voyage, "cook"), text="Aye")
    pen(phone).fill("One too many")
    button(phone, "Sign it").click()
    expect(phone.get_by_text("entries a minute")).to_be_visible()
    expect_to_follow(phone, voyage)
    expect(pen(phone)).to_have_value("One too many")


def test_what_is_typed_while_an_entry_is_on_its_way_is_kept(phone, proxy):
    hold = proxy.next_write(proxy.hold())
    pen(phone).fill("First")
    button(phone, "Sign it").click()
    pen(phone).fill("Second")
    hold.release()
    expect(phone.locator("#day-0")).to_contain_text("First")
    expect(pen(phone)).to_have_value("Second")


def test_what_is_typed_while_a_form_is_being_redrawn_is_kept(bridge, proxy):
    bridge.get_by_role("link", name="Log an incident").click()
    hold = proxy.next_write(proxy.hold())
    button(bridge, "Log it").click()
    field = bridge.get_by_label("What happened")
    field.press_sequentially("The T")
    hold.release()
    expect(bridge.get_by_role("dialog").locator(".errorlist")).to_be_visible()
    bridge.keyboard.type("eeth")
    expect(field).to_have_value("The Teeth")


@pytest.mark.parametrize("slow", [False, True])
def test_three_quick_clicks_on_undo_take_back_three_days(bridge, proxy, voyage, slow):
    for _ in range(4):
        order(voyage)
    expect_day(bridge, 4)
    hold = proxy.hold()
    proxy.next_write(hold if slow else faults.clean)
    button(bridge, "Undo").click(click_count=3)
    hold.release()
    expect_day(bridge, 1)
    button(bridge, "Redo").click()
    expect_day(bridge, 2)
    assert len(proxy.writes()) == 4


def test_a_tap_waits_its_turn_but_impatience_sails_one_day(bridge, proxy, voyage):
    hold = proxy.next_write(proxy.hold())
    for _ in range(3):
        button(bridge, "Next day").click()
    bridge.get_by_role("link", name="Log an incident").click()
    hold.release()
    bridge.get_by_label("What happened").fill("A whale")
    button(bridge, "Log it").click()
    expect(bridge.locator("#day-1")).to_contain_text("A whale")
    assert state(voyage).day == 1


def test_a_queued_tap_does_not_hide_that_the_one_before_it_failed(bridge, proxy):
    hold = proxy.hold()
    proxy.next_write(lambda request: hold.wait() or faults.tunnel_offline(request))
    button(bridge, "Next day").click()
    bridge.get_by_role("link", name="Log an incident").click()
    hold.release()
    expect(bridge.get_by_role("dialog")).to_be_visible()
    expect(bridge.locator("[role=alert]", has_text="try")).to_be_visible()


def test_a_tap_on_a_button_that_has_since_gone_says_so(gm_page, proxy, campaign):
    voyage = put_to_sea(campaign, miles=1, rules="none")
    gm_page.goto(proxy.url + voyage.get_absolute_url())
    hold = proxy.next_write(proxy.hold())
    button(gm_page, "Next day").click()
    button(gm_page, "Sail on").click()
    hold.release()
    expect(alert(gm_page, "that tap did nothing")).to_be_in_viewport()
    assert len(proxy.writes()) == 1


def test_a_click_does_not_wait_for_a_poll_nor_is_it_overwritten_by_one(gm_page, proxy, voyage):
    hold = proxy.hold(reply=True)

    def stale(request):
        request.path = request.path.replace("seen=", "seen=0")
        return hold(request)

    first = iter([stale])
    proxy.choose = lambda request: next(first, faults.clean) if request.is_poll else faults.clean
    gm_page.goto(proxy.url + voyage.get_absolute_url())
    assert hold.arrived.wait(30)
    gm_page.evaluate(
        """window.days = [];
        const note = () => days.push(document.querySelector(".today b").textContent);
        addEventListener("htmx:afterSwap", note)"""
    )
    button(gm_page, "Next day").click()
    expect_day(gm_page, 1)
    hold.release()
    expect_to_follow(gm_page, voyage)
    assert set(gm_page.evaluate("days")) == {"Day 1"}


def test_quick_answers_are_asked_for_once_a_second_and_failures_less_and_less(phone, proxy):
    quick = polls_after(phone, 3)
    assert all(poll["held"] for poll in quick)
    assert min(gaps(quick)) > 990
    proxy.choose = lambda request: faults.tunnel_offline
    expect(alert(phone, "The connection is lost")).to_be_visible()
    failing = polls_after(phone, 3)
    assert not any(poll["held"] for poll in failing)
    assert gaps(failing)[1] > 2000


def test_a_held_poll_is_given_its_time_and_followed_at_once(new_phone, proxy, voyage, link):
    phone, hold = new_phone(), proxy.hold()
    phone.clock.install(time=0)
    phone.clock.pause_at(3600)
    phone.add_init_script(NOTE_POLLS)
    proxy.choose = lambda request: hold if request.is_poll else faults.clean
    phone.goto(proxy.url + link.get_absolute_url())
    assert hold.arrived.wait(30)
    phone.clock.run_for(27_000)
    assert len(phone.evaluate("polls")) == 1
    never_answered = proxy.hold()
    proxy.choose = lambda request: never_answered
    hold.release()
    while len(phone.evaluate("polls")) == 1:
        phone.clock.run_for(0)
    assert gaps(phone.evaluate("polls")) == [27_000]

    for _ in range(45):
        phone.clock.run_for(1000)
    expect(alert(phone, "The connection is lost")).to_be_visible()


def test_a_gm_who_was_signed_out_signs_in_and_sends_what_they_typed(bridge, voyage):
    bridge.get_by_role("link", name="Log an incident").click()
    bridge.get_by_label("What happened").fill("A whale")
    Session.objects.all().delete()
    button(bridge, "Log it").click()
    with bridge.context.expect_page() as opened:
        bridge.get_by_role("dialog").get_by_role("link", name="Sign in").click()
    tab = opened.value
    tab.get_by_label("Username").fill("gm")
    tab.get_by_label("Password").fill(PASSWORD)
    button(tab, "Sign in").click()
    expect(button(tab, "Sign in")).to_have_count(0)
    tab.close()
    button(bridge, "Log it").click()
    expect(bridge.locator("#day-0")).to_contain_text("A whale")


@pytest.fixture
def shipyard(gm_page, proxy, campaign):
    gm_page.goto(proxy.url + reverse("ship-new", args=[campaign.pk]))
    gm_page.locator("[name=name]").fill("Petrel")
    return gm_page


def test_a_plain_form_that_gets_no_answer_says_so(shipyard, proxy):
    # Playwright cannot look at a page that is being left, so the page reports for itself.
    shipyard.evaluate(
        """const notice = document.getElementById("trouble");
        const watcher = new MutationObserver(() => console.log(notice.textContent));
        watcher.observe(notice, { childList: true });
        // Its timers run ten times as fast.
        const later = setTimeout;
        window.setTimeout = (act, ms, ...rest) => later(act, ms / 10, ...rest);
        undefined"""
    )
    hold = proxy.next_write(proxy.hold())
    with shipyard.expect_console_message(lambda it: "not answered" in it.text):
        button(shipyard, "Fit her out").click(no_wait_after=True)
    hold.release()
    expect(shipyard.get_by_role("link", name="Set out")).to_be_visible()


@pytest.mark.parametrize("fault", [faults.drop_reply, faults.tunnel_offline])
def test_a_plain_form_that_was_lost_is_offered_again_and_counts_once(shipyard, proxy, fault):
    proxy.every_write(fault)
    button(shipyard, "Fit her out").click()
    expect(button(shipyard, "Fit her out")).to_have_count(0)
    shipyard.wait_for_load_state()
    proxy.mend()
    shipyard.goto(proxy.url)
    expect(alert(shipyard, "got no answer")).to_be_in_viewport()
    button(shipyard, "Send it again").click()
    expect(shipyard.get_by_role("link", name="Set out")).to_be_visible()
    shipyard.wait_for_load_state()
    expect(alert(shipyard, "got no answer")).to_have_count(0)
    assert [ship.name for ship in Ship.objects.all()] == ["Petrel"]
