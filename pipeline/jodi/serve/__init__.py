"""`jodi serve`: a page for translating and correcting, and an API like LibreTranslate's.

server       starts it, with the translators of `models`
app          the routes. A request passes `guard`, and then waits in `turns` for the models
submission   judges a correction, which `corrections` stores
page/        the page's HTML, style and scripts. Start with page.js
heat_map     the page that `jodi attention` writes, which needs no server
"""
