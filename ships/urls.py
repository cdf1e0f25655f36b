from django.urls import include, path

from ships.views import edits, imports, links, ships

component = "components/<int:component_id>"
officer = "officers/<int:officer_id>"

one_ship = [
    path("", ships.show, name="ship"),
    path("edit/", edits.figures, name="ship-edit"),
    path("repair/", ships.repair, name="ship-repair"),
    path("recover/", ships.recover, name="ship-recover"),
    path("archive/", ships.archive, name="ship-archive"),
    path("bring-back/", ships.bring_back, name="ship-bring-back"),
    path("delete/", ships.delete, name="ship-delete"),
    path("components/new/", edits.component, name="component-new"),
    path(f"{component}/", edits.component, name="component"),
    path(f"{component}/remove/", ships.remove_component, name="component-remove"),
    path("officers/new/", edits.officer, name="officer-new"),
    path(f"{officer}/", edits.officer, name="officer"),
    path(f"{officer}/ashore/", ships.put_ashore, name="officer-ashore"),
    path(f"{officer}/delete/", ships.delete_officer, name="officer-delete"),
    path("links/", links.show, name="officer-links"),
    path(f"{officer}/link/", links.give, name="officer-link-give"),
    path(f"{officer}/link/replace/", links.replace, name="officer-link-replace"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/ships/new/", ships.new, name="ship-new"),
    path("campaigns/<int:campaign_id>/ships/import/", imports.upload, name="ship-import"),
    path("ships/<int:ship_id>/", include(one_ship)),
]
