module github.com/mimescope/mimescope

go 1.26.0
