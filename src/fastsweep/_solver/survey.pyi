from typing import final

@final
class Survey: ...
