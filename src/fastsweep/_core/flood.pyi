from typing import final

@final
class Flood: ...
