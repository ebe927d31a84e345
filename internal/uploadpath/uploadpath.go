// Package uploadpath tells from the look of a path that users put their files there.
package uploadpath

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/percent"
)

// folders are the names that applications give to the place for their users' files, without any dash or underscore.
// Names such as "files" and "media" are left out, as sites keep their own files there too.
var folders = []string{
	"upload", "uploads", "uploaded", "uploadedfiles", "fileuploads", "useruploads", "userfiles", "usercontent", "usermedia",
	"userattachments", "attachment", "attachments", "avatars", "ugc",
}

// Root gives the path up to its first folder that is named for uploads, with the last slash: "/uploads/" for
// "/uploads/alice/cv.html". It is "" if the path has no such folder.
func Root(path string) string {
	end := 0
	for name := range strings.SplitAfterSeq(ascii.Before(path, "?#"), "/") {
		end += len(name)
		bare, isFolder := strings.CutSuffix(name, "/")
		if isFolder && end < len(path) && slices.Contains(folders, joiners.Replace(ascii.Lower(percent.Decode(bare)))) {
			return path[:end]
		}
	}
	return ""
}

var joiners = strings.NewReplacer("-", "", "_", "")

// stores are first folders that hold files and no pages. They do not tell that a user wrote a file.
var stores = []string{"files", "blobs", "storage", "downloads"}

// Folder gives the folder that holds all uploads, for the path of one that is known to be an upload, or "". It is never
// the file's own folder, which can be one user's, nor any first folder, as /users/ has the site's pages too.
func Folder(path string) string {
	names := strings.Split(path, "/")
	if root := Root(path); root != "" || len(names) < 3 || !slices.Contains(stores, ascii.Lower(names[1])) {
		return root
	}
	return "/" + names[1] + "/"
}
