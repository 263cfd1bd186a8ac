from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from recnav.report.figures.canvas import drawing


@pytest.fixture(autouse=True)
def _in_style():
    with drawing():
        yield


@pytest.fixture
def words_of(monkeypatch):
    """Draw a figure, check that its texts are whole and apart, and list them."""
    drawn, draw = [], Text.draw
    monkeypatch.setattr(Text, "draw", lambda text, to: (drawn.append(text), draw(text, to)))

    def words(figure):
        drawn.clear()
        FigureCanvasAgg(figure).draw()
        texts = [text for text in drawn if text.get_visible() and text.get_text()]
        boxes = [(text.get_text(), text.get_window_extent().padded(-0.5)) for text in texts]
        for text, box in boxes:
            assert figure.bbox.count_contains(box.corners()) == 4, f"{text!r} is cut off"
        for (first, box), (second, other) in combinations(boxes, 2):
            assert not box.overlaps(other), f"{first!r} overlaps {second!r}"
        assert min(text.get_size() for text in texts) >= 6.5
        return [text for text, _ in boxes]

    return words
