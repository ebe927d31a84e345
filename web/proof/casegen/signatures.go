package casegen

import "strings"

// The starts of bodies that the standard, Chromium or Firefox looks for, with near misses among them.

var tags = append(strings.Fields(`<html <head <script <iframe <h1 <div <font <table <a <style <title <b <body <br <p <!--
	<frameset <link <base <img <meta <center <form <isindex <h2 <h3 <h4 <h5 <h6 <pre <span <svg <input <video <object <i
	<ul <!doctype <! <? <`),
	"<!DOCTYPE html", "<!DOCTYPE HTML", "<!DOCTYPE  html", "<!DOCTYPE svg", "<!-- x -->", "< html")

const xmlDeclaration = `<?xml version="1.0"?>`

var xmlStarts = []string{
	"<?xml", "<?xml", "<?php", xmlDeclaration, xmlDeclaration, "<rss", "<feed", "<rdf:RDF",
	xmlDeclaration + "<rss", xmlDeclaration + "\n<feed", xmlDeclaration + "<!-- x --><rss", xmlDeclaration + "<!DOCTYPE x><feed",
	xmlDeclaration + `<html xmlns="http://www.w3.org/1999/xhtml"`, `<html xmlns="http://www.w3.org/1999/xhtml"`,
	xmlDeclaration + `<svg xmlns="http://www.w3.org/2000/svg"`, `<svg xmlns="http://www.w3.org/2000/svg"`,
	strings.Repeat("<?x?>", 4) + "<rss", xmlDeclaration + strings.Repeat("<?x?>", 4) + "<rss",
	`<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"`,
}

var byteOrderMarks = []string{"\xef\xbb\xbf", "\xef\xbb\xbf", "\xfe\xff", "\xff\xfe", "\x00\x00\xfe\xff", "\xff\xfe\x00\x00", "\xef\xbb"}

var brands = []string{
	"mp41", "mp42", "isom", "iso2", "iso5", "avc1", "dash", "M4A ", "M4V ", "M4P ", "qt  ", "3gp4", "3g2a", "mmp4", "MSNV",
	"f4v ", "crx ", "avif", "avis", "mif1", "heic", "xxxx",
}

const ebmlStart = "\x1a\x45\xdf\xa3"

// mp3Frame is one frame at 128 kbit/s and 44.1 kHz, and adtsFrame one of AAC. Sniffers look for a second after them.
var (
	mp3Frame  = "\xff\xfb\x90\x00" + strings.Repeat("\x00", 413)
	adtsFrame = "\xff\xf1\x50\x40\x02\x1f\xfc" + strings.Repeat("\x00", 9)
)

var signatures = []string{
	// Documents and text
	"%PDF-", "%PDF-1.7\n", "%PDF", "%!PS-Adobe-", "%!", "%! PS-Adobe-", "#!", "#!/bin/sh\n", "From", "From ", ">From",
	">From ", "{\\rtf1", "WEBVTT\n", "#EXTM3U\n", "\xfe\xff", "\xff\xfe", "\xef\xbb\xbf", "\xff\xfe<\x00h\x00t\x00m\x00l\x00>\x00",
	// Images
	"GIF87a", "GIF89a", "GIF8", "\x89PNG\r\n\x1a\n", "\x89PNG", "\xff\xd8\xff", "\xff\xd8\xff\xe0", "BM", "BM\x3a\x00\x00\x00",
	"\x00\x00\x01\x00", "\x00\x00\x02\x00", "RIFF\x24\x00\x00\x00WEBPVP8 ", "RIFFxxxxWEBPVP", "RIFFxxxxWEBP", "II*\x00", "II*",
	"MM\x00*", "I I", "#define", "\x4a\x47\x04\x0e\x00", "\xff\x0a", "\x00\x00\x00\x0cJXL \r\n\x87\n",
	// Audio and video
	"ID3", "ID3\x04\x00\x00\x00\x00\x00\x00", "ID3\x03\x00\x00\x00\x00\x00\x00" + mp3Frame + mp3Frame, "\xff\xfb\x90\x00",
	mp3Frame, mp3Frame + mp3Frame, "\xff\xe0", "\xff\xf1", adtsFrame + adtsFrame + adtsFrame, "OggS", "OggS\x00", "fLaC",
	"fLaC\x00\x00\x00\x22", "RIFF\x24\x00\x00\x00WAVEfmt ", "RIFFxxxxWAVE", "RIFFxxxxAVI LIST", "RIFFxxxxAVI ", "RIFF",
	"FORM\x00\x00\x00\x04AIFF", "MThd\x00\x00\x00\x06", ".snd", "#!AMR\n", ".RMF", "FLV", "FLV\x01", ebmlStart,
	ebmlStart + "\x87\x42\x82\x84webm", ebmlStart + "\x8b\x42\x82\x88matroska", ebmlStart + "\x8b\x42\x86\x81\x01\x42\x82\x84webm",
	"\x30\x26\xb2\x75\x8e\x66\xcf\x11\xa6\xd9\x00\xaa\x00\x62\xce\x6c", "\x00\x00\x01\xba", "\x00\x00\x01\xb3",
	"\x00\x00\x00\x08moov", "xxxxftyp", "xxxxftypmp42", strings.Repeat("G"+strings.Repeat("\x00", 187), 3),
	// Fonts
	"wOFF", "wOF2", "OTTO", "ttcf", "\x00\x01\x00\x00", strings.Repeat("\x00", 34) + "LP",
	// Archives and programs
	"\x1f\x8b\x08", "\x1f\x9d\x90", "PK\x03\x04", "Rar!\x1a\x07\x00", "Rar \x1a\x07\x00", "7z\xbc\xaf\x27\x1c", "BZh", "MZ",
	"\x7fELF", "\xe8", "\xe9", "\xeb", "\xd7\xcd\xc6\x9a", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Cr24\x02\x00\x00\x00",
	"Cr24\x03\x00\x00\x00", "CWS", "FWS", "\x00asm\x01\x00\x00\x00",
}
