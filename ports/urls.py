from django.urls import include, path

from ports import forms, views

DEALS = {
    "buy": forms.BuyForm,
    "sell": forms.SellForm,
    "show-prices": forms.ShowPricesForm,
    "chandler": forms.ChandlerForm,
    "refit": forms.RefitForm,
    "buy-component": forms.BuyComponentForm,
    "sell-component": forms.SellComponentForm,
    "sell-prize": forms.SellPrizeForm,
    "work": forms.WorkForm,
    "talk": forms.TalkForm,
    "stay": forms.StayForm,
    "undo": forms.UndoForm,
}

of_voyage = [
    path("port/", views.screen, name="port"),
    *(
        path(f"port/{name}/", views.deal, {"form_class": form}, f"port-{name}")
        for name, form in DEALS.items()
    ),
    path("market/", views.set_prices, name="market"),
]

urlpatterns = [path("voyages/<int:voyage_id>/", include(of_voyage))]
