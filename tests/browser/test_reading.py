from hazards.engine.route import TypedLeg
from tests.voyages.sailing import order, put_to_sea
from voyages.services.notes import write_notes

# How far from the left each of some words is drawn, within one element.
LEFT_EDGES = """(element, words) => words.map(word => {
  const node = [...element.childNodes].find(each => each.data?.includes(word));
  const range = new Range();
  range.setStart(node, node.data.indexOf(word));
  range.setEnd(node, node.data.indexOf(word) + word.length);
  return range.getBoundingClientRect().left;
})"""


def test_a_sentence_keeps_its_order_round_names_that_read_from_the_right(gm_page, campaign):
    voyage = put_to_sea(campaign, legs=[TypedLeg("عدن", 900)])
    order(voyage)
    for day, text in enumerate(["The purser owes שרה, مريم: 40 gp", "שלום, עולם"]):
        write_notes(voyage=voyage, day=day, texts={"public": ("", text)})
    gm_page.goto(f"{voyage.get_absolute_url()}?show=all")
    edges = gm_page.locator("#day-0 .written p").evaluate(LEFT_EDGES, ["שרה", "مريم", "40", "gp"])
    assert edges == sorted(edges)
    first, second = gm_page.locator("#day-1 .written p").evaluate(LEFT_EDGES, ["שלום", "עולם"])
    assert first > second
