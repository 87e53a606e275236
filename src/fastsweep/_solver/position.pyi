from typing import final

@final
class Position: ...
