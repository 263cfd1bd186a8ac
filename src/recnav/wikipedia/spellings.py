"""The other ways in which Wikipedia may spell a title."""

ARTICLES = (
    "the|a|an|le|la|les|l'|un|une|el|los|las|una|il|lo|i|gli|der|die|das|ein|eine|o|os|as|"
    "de|het|een|den|det|en|ett"
)
