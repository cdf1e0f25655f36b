from typing import Any

from django.forms import BoundField, Widget
from django.forms.renderers import TemplatesSetting


class HouseField(BoundField):
    def build_widget_attrs(self, attrs: dict[str, Any], widget: Widget | None = None) -> Any:
        """A refused upload loads a new page, and the focus scrolls its message into view."""
        attrs = super().build_widget_attrs(attrs, widget)
        form = self.form
        if form.errors and form.is_multipart():
            fields = form.visible_fields()
            first_wrong = next((field for field in fields if field.errors), fields[0])
            attrs["autofocus"] = first_wrong.name == self.name
        return attrs


class HouseStyle(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"
    bound_field_class = HouseField
