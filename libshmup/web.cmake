# What libshmup::app needs in a browser.
