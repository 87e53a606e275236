from typing import final

@final
class Player: ...
