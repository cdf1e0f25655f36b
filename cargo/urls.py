from django.urls import include, path

from cargo.forms.deals import DealForm
from cargo.forms.shares import ShareOutForm
from cargo.views import books, hold
from cargo.views.reckoning import reckon
from voyages.views import dialogs

CSV = {"as_csv": True}

of_voyage = [
    path("cargo/", dialogs.order, {"form_class": DealForm}, "cargo-deal"),
    path("cargo/reckoning/", reckon, {"form_class": DealForm}, "cargo-reckoning"),
    path("share-out/", dialogs.order, {"form_class": ShareOutForm}, "share-out"),
    path("share-out/reckoning/", reckon, {"form_class": ShareOutForm}, "share-reckoning"),
]

of_ship = [
    path("hold/", hold.show, name="ship-hold"),
    path("hold/lot/", hold.lot, name="lot"),
    path("books/", books.for_gm, name="ship-books"),
    path("books.csv", books.for_gm, CSV, "ship-books-csv"),
]

for_players = [
    path("prices/", books.prices, name="players-prices"),
    path("voyages/<int:voyage_id>/books/", books.for_players, name="players-books"),
    path("voyages/<int:voyage_id>/books.csv", books.for_players, CSV, "players-books-csv"),
]

urlpatterns = [
    path("voyages/<int:voyage_id>/", include(of_voyage)),
    path("ships/<int:ship_id>/", include(of_ship)),
    path("p/<slug:token>/", include(for_players)),
]
