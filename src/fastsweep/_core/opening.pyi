from typing import final

@final
class Opening: ...
