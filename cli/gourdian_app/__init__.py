"""The player's side of Gourdian, for any host: actions on a store of games, and the page that asks for them.

A host serves `site.site_files`, supplies the page's `host.js` and a `store.Store`, and drives
`application.Application.respond`.
"""
