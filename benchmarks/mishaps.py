async def kills():
    pass


async def full_disk():
    pass
