module github.com/mimescope/mimescope

go 1.26.0

require (
	github.com/gobwas/ws v1.5.0
	pgregory.net/rapid v1.3.0
)

require github.com/gobwas/httphead v0.1.0 // indirect
