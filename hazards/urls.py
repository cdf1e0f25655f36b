from django.urls import URLPattern, URLResolver, include, path

from hazards.views import editing, packs

one_pack = [
    path("", packs.pack, name="house-pack"),
    path("rename/", packs.rename, name="house-pack-rename"),
    path("replace/", packs.replace, name="house-pack-replace"),
    path("delete/", packs.delete, name="house-pack-delete"),
    path("new-hazard/", editing.edit_hazard, name="house-hazard-new"),
    path("hazards/<slug:kind>/", editing.edit_hazard, name="house-hazard"),
    path("hazards/<slug:kind>/remove/", editing.remove_hazard, name="house-hazard-remove"),
    path("<slug:part>/", editing.edit_part, name="house-part"),
]

# `choice` is a value of `queries.rule_choices`: a built-in pack's name, or "house-<id>".
rules: list[URLPattern | URLResolver] = [
    path("", packs.shelf, name="house-rules"),
    path("copy/", packs.copy, name="house-rules-copy"),
    path("<int:pack_id>/", include(one_pack)),
    path("<slug:choice>/", packs.read, name="rules-reference"),
    path("<slug:choice>.toml", packs.download, name="rules-download"),
]

urlpatterns = [path("campaigns/<int:campaign_id>/rules/", include(rules))]
