"""What the tests of secure boot make their images from."""

HEADER = 32
HALT_42 = bytes.fromhex("b7020090 1303a002 23ae6200 6f000000")


def changed(image, at, data=None):
    data = data or bytes([image[at] ^ 1])
    return image[:at] + data + image[at + len(data) :]
