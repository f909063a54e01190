"""The learned figures that ship with the package. See NOTICE.md for their sources and licences."""
