from django.apps import AppConfig


class OthersConfig(AppConfig):
    name = "others"
