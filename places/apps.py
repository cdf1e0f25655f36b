from django.apps import AppConfig
from django.db.models.signals import post_save, pre_delete


class PlacesConfig(AppConfig):
    name = "places"

    def ready(self) -> None:
        from places import bridge, fog, receivers, signs, transfer
        from voyages.bridge import registry
        from voyages.charts import layers
        from voyages.models import Port
        from voyages.services import briefing, departure, steering
        from voyages.transfer import parts

        post_save.connect(receivers.port_saved, Port)
        pre_delete.connect(receivers.port_deleted, Port)
        departure.departed.connect(receivers.departed)
        briefing.register(bridge.add_places_in_reach)
        steering.register(bridge.pilot)
        registry.register(*bridge.PARTS)
        layers.register_layer(signs.on_chart)
        layers.register_filter(fog.for_reader)
        parts.register("places", transfer.PART)
