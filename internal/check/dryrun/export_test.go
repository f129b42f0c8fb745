package dryrun

var PreviewWithin = previewWithin
