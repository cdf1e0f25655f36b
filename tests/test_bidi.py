import pytest

from common.bidi import direction, keep_order, keep_order_in_html

MARK = "\u200e"


def test_each_name_is_closed_off_once():
    marked = keep_order("שרה לוי, عبد الله and 3 hands")
    assert marked == keep_order(marked) == f"שרה לוי{MARK}, عبد الله{MARK} and 3 hands"


def test_markup_inside_a_name_does_not_split_it():
    assert keep_order_in_html("<b>م<mark>ري</mark>م</b> +4") == f"<b>م<mark>ري</mark>م{MARK}</b> +4"


@pytest.mark.parametrize(
    "html",
    [
        '<input data-if="a > b" value="مريم">',
        "<textarea>مريم</textarea><option>مريم</option>",
        '<div class="written" dir="rtl"><p>שלום, עולם</p></div>',
    ],
)
def test_what_forms_send_back_and_what_reads_from_the_right_is_left_alone(html):
    assert keep_order_in_html(html) == html


def test_direction_goes_by_most_letters():
    assert [direction(text) for text in ("مريم fell overboard", "שלום, Tom שלום", "12")] == [
        "ltr",
        "rtl",
        "ltr",
    ]
