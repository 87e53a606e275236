from typing import final

@final
class Endgame: ...
