title: {en: K-Means in ten tests}
defines:
  SimpleKMeans: [fit]
