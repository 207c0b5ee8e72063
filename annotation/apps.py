from django.apps import AppConfig

from extraction.signals import run_became_current, terms_became_one, terms_renamed


class AnnotationConfig(AppConfig):
    name = "annotation"

    def ready(self) -> None:
        from annotation.curation.merging import follow_analyser
        from annotation.rounds import follow_current_run
        from annotation.term_copies import refresh_term_copies

        run_became_current.connect(follow_current_run)
        terms_became_one.connect(follow_analyser)
        terms_renamed.connect(refresh_term_copies)
