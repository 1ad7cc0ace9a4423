# Model-written, model-labelled clauses, on which builtin:hybrid fits its classifier at start-up.
# one_per_person: attributes where a new value usually ends the old one.
# one_per_thing: the same, but only for the same thing: one budget for a sofa, another for a bike.
# many_at_once: also worth keeping, but a new one adds to the others.
# passing: not worth keeping.
one_per_person:
  home: [I live in Portland, We've been in Glasgow for six years, I'm based out of Nairobi,
    we just moved to Austin, my flat is in the north end of Dublin, I relocated to Lyon last
      spring, home is a little town outside Perth, we're renting a two-bed in Cardiff, finally
      settled into the new place in Denver, 'here in Toronto, where I live', 我住在长沙, 家在武汉光谷那边,
    上个月搬到厦门了, 现在人在青岛定居, 在朝阳区租的房子, 我们一家住苏州园区, 刚搬完家，新家在滨江, 来合肥生活五年了]
  employer: [I work at Siemens, I've joined a small fintech called Plover, my employer is the
      city council, started at the county hospital on Monday, I'm with Deloitte these days,
    I left the bank for a startup, I teach at Oakfield Primary, got hired by a shipping firm,
    我在美团上班, 跳槽去了一家做芯片的公司, 单位是市人民医院, 上周入职了网易, 在一家外贸公司干了三年, 现在的东家是招商银行, 调到南京分公司工作了, 下周一去新公司报到,
    刚进了一家国企, it's my first month at Arden Foods]
  occupation: [I'm a nurse, I work as a data analyst, been a plumber for twenty years, I got
      promoted to team lead, as a freelance translator I set my own hours, I run a small bakery,
    I've retrained as an electrician, I'm retired, I do marketing for a living, 我是做会计的, 我是一名初中语文老师,
    转岗做产品经理了, 干了十年厨师, 升主管了, 自己开了家花店, 平时跑网约车, 本职是后端开发]
  vehicle: [I drive a Honda Civic, traded the truck in for a Kia, my car is an old diesel Golf,
    I ride a Vespa, we bought an electric hatchback, I don't own a car, 我开一辆卡罗拉, 换了台比亚迪, 家里的车是辆七座商务,
    刚提了新车，是特斯拉, 我没有车]
  device: [I use an iPhone 13, my laptop is a ThinkPad, switched to a Pixel last week, I'm on
      Windows at home, I shoot with a Fuji camera, got myself a MacBook, 我用的是华为手机, 电脑是联想的, 手机换成小米了,
    相机用的索尼, 刚入手一台苹果笔记本]
  diet: [I'm vegetarian, I went vegan in January, I've started eating fish again, we keep halal
      at home, I'm doing keto, I don't eat pork, I can't handle spicy food, meat is back on
      the menu for me, 我吃素, 一点辣都不能吃, 现在开始吃肉了, 最近在控糖, 不吃牛羊肉, 口味偏清淡, 无辣不欢]
  drink: [I take my coffee black, my usual is an oat latte, I've switched to green tea, I don't
      drink alcohol, only decaf for me these days, I gave up coffee, 每天早上一杯拿铁, 只喝普洱, 咖啡戒了改喝茶,
    我滴酒不沾, 奶茶只要三分糖]
  partner: [my wife is called Ines, I'm single, my boyfriend Theo and I have been together two
      years, we got engaged, Dana and I broke up, I'm divorced, 我老公叫陈磊, 目前单身, 和女朋友分手了, 我们上个月领证了,
    对象是大学同学]
  trip: [we're going to Portugal this summer, I've booked a week in Kyoto, we're doing Crete
      instead, planning a road trip round Iceland, I'm off to Chicago for a conference, 国庆打算去云南,
    订了去大阪的机票, 改去海南玩了, 暑假准备带娃去西安, 下周去深圳出差]
  commute: [I cycle to work, I take the train in every day, my commute is forty minutes, I work
      from home, I'm back in the office three days a week, I walk to the office now, 每天坐地铁上班,
    通勤单程一个小时, 现在骑电动车上下班, 平时居家办公, 通勤不能超过半小时]
  name: [call me Sam, my name is Priyanka, I go by Alex now, 'I''m Tom, by the way', 叫我小周就行,
    我叫李文, 以后叫我阿杰吧]
one_per_thing:
  study: [I'm doing a master's in chemistry, I'm in my second year at McGill, I switched my
      major to economics, I'm learning Portuguese, studying for the bar exam, my thesis is on
      soil bacteria, 我在读研二, 专业是土木工程, 正在备考注册会计师, 最近在学日语, 考研目标是浙大, 论文方向是图像识别]
  budget: [my budget is 800 dollars, 'I can''t go above £1,200 a month', trying to keep it under
      fifty euros, we can stretch to 30k now, two grand is the absolute ceiling, I've only got
      about $300 to spend, 'we''ve raised the limit to 5,000', rent has to stay below 900, 预算五千以内,
    最多只能花两万, 房租不能超过三千五, 预算提到八千了, 手头就一千块左右, 每个月生活费控制在两千, 总价封顶三百万]
  money: [I earn about 60k a year, I put 400 into savings every month, 'the mortgage is 1,450
      a month', I charge 70 an hour, 'my rent went up to 1,100', 月薪一万二, 每月房贷六千, 每个月定投两千块, 工资涨到一万五了,
    还欠着八万车贷]
  tool: [our backend is written in Go, we migrated to Postgres, I keep my notes in Obsidian,
    I bank with Monzo, the team uses Jira, my phone plan is with Vodafone, I always fly with
      Delta, we deploy on AWS, 我们项目用的是Java, 数据库迁到MySQL了, 公司用飞书办公, 宽带是电信的, 记账一直用表格, 前端框架改用Vue]
  schedule: [I work night shifts, my class is on Tuesday evenings, the weekly meeting moved
      to Thursday at ten, I get up at half five, 'I pick the kids up at 3:15', Fridays are my
      day off, no calls before nine for me, I'm only free at weekends, practice is now on Saturdays,
    每周三晚上有课, 例会改到周一上午了, 我一般十一点睡, 下午四点要接孩子, 这阵子上夜班, 只有周日休息, 早上九点前不开会]
  date: [the wedding is on 14 June, my deadline is the end of March, the exam got pushed to
      November, we fly out on the 9th, my lease ends in August, the launch has been brought
      forward to May 2, my birthday is 3 February, 婚礼定在十月六号, 项目月底必须交, 考试推迟到十二月了, 合同明年三月到期, 手术约在下周二,
    我生日是五月二十]
  exercise: [I run three times a week, I swim every morning, I've taken up bouldering, training
      for a half marathon, I do yoga instead of the gym now, I play five-a-side, 每周打两次羽毛球, 早上都去跑步,
    改练游泳了, 办了健身卡在撸铁, 晚饭后跳广场舞]
  contact: [my email is jo@example.com, my new number is 555 0142, send parcels to 18 Mill Lane,
    'reach me by text, not by phone', 我的手机号是13800000000, 收货地址是人民路八号, 有事发邮件给我, 联系我用微信就行]
  style: [keep your answers short, I prefer bullet points, always give me metric units, please
      reply in Spanish from now on, I like detailed explanations with examples, 'no emojis,
      please', 回答尽量简短, 以后都用中文回复我, 我喜欢先看结论, 别用太多术语, 给我的方案要列成表格]
  measure: [I wear a size 9, I'm 34, I weigh 82 kilos, my target is 70 kg, there are twelve
      people on my team, we're expecting 80 guests, 我穿四十二码, 今年二十八岁, 体重一百三十斤, 身高一米七五, 我们组一共六个人]
  person: [my manager is Helen, my doctor is Dr Osei, I report to Marcus now, our landlord is
      Mr Webb, my new coach is called Yuri, 我的领导是王总, 导师姓刘, 主治医生换成张大夫了, 对接人是小赵]
  favourite: [my favourite band is Radiohead, green is my favourite colour, I always pick the
      aisle seat, I prefer window seats these days, nothing beats Thai food for me, I'd rather
      stay in hostels than hotels, 最喜欢的歌手是陈奕迅, 坐飞机只选靠窗, 最爱吃火锅, 出门更喜欢住民宿, 颜色偏爱藏青]
many_at_once:
  health: [I'm allergic to shellfish, I have type 2 diabetes, my knee has been bad since the
      surgery, penicillin gives me a rash, dairy wrecks my stomach, I take a statin every night,
    I get migraines, I'm five months pregnant, I get carsick, my son has asthma, 我对芒果过敏, 有高血压一直在吃药,
    腰椎间盘突出, 一喝牛奶就拉肚子, 膝盖有旧伤, 晕车特别厉害, 我妈有糖尿病, 怀孕四个月了]
  family: [I have two kids, my daughter just turned six, my mum lives with us, my brother is
      a pilot, my twins start school in autumn, I grew up in Ghana, my husband hates camping,
    my best friend Noor is a vet, My grandmother gave me this necklace, 儿子上小学三年级, 我有个妹妹在国外,
    爸妈跟我们一起住, 老家是山东的, 女儿刚满两岁, 我爱人是护士, 婆婆帮忙带孩子, Mia's turning four, Jonas is my eldest, her name
      is Ada and she's seven, Leo's in year two]
  pet: [we have a beagle called Moss, my cat is fourteen, I adopted a rabbit, I keep tropical
      fish, His name is Biscuit, 养了一只橘猫, 家里有条金毛叫豆豆, 刚领养了只小狗, 猫今年八岁了]
  taste: [I love old detective novels, I can't stand coriander, horror films aren't my thing,
    I'm really into jazz, big fan of Korean dramas, I hate crowded places, I've always liked
      Hitchcock, I've gone off fantasy books, Painting helps me relax, 我特别喜欢看科幻, 不爱吃香菜, 受不了太吵的地方,
    是个老球迷, 就爱听相声, 对古建筑很感兴趣, 讨厌排队]
  hobby: [I play the cello, I've been doing pottery for years, I volunteer at the food bank,
    I grow tomatoes on the balcony, I'm writing a novel, I speak French and Arabic, I collect
      vinyl, I'm in a choir, 业余喜欢钓鱼, 学了八年钢琴, 周末常去做志愿者, 阳台上种了不少多肉, 会说粤语, 在写一个公众号]
  event: [I passed my driving test yesterday, we went camping last weekend, I broke my wrist
      in March, my team won the regional final, I gave a talk at my old school, we bought a
      house, I lost my passport in Rome, I finished the report, I spent $14 on lunch, Last week
      I met up with my cousins, I made this bowl in class, It was a gift from my dad, I just
      read Middlemarch, 上周把驾照拿下了, 去年去过一趟西藏, 前天把脚崴了, 刚买了套二手房, 比赛拿了二等奖, 昨天面试了一家公司, 上次在那家店被坑过,
    年初做了个小手术]
  plan: [I'm saving for a deposit, I want to open my own studio one day, I need to renew my
      visa, my in-laws are coming to stay next month, I'm looking into adoption, we're redoing
      the kitchen, I have to prepare slides for the board, my goal is to read 30 books this
      year, 打算明年要孩子, 正在攒钱买房, 家里在装修, 目标是年底前过六级, 下个月爸妈要来, 得去续签护照, 最近在找工作]
  constraint: [I can't drive, it has to be wheelchair accessible, our building doesn't allow
      pets, I don't have an oven, I'm scared of flying, we're not allowed to use cloud services
      at work, I need somewhere with a lift, I never lend money to friends, 我不会游泳, 必须要有电梯, 宿舍不让用大功率电器,
    家里没有烤箱, 我恐高, 公司规定不能用外网, 红眼航班坚决不坐]
  ending: [I quit smoking, I sold the boat, the trip is off, I cancelled my membership, I don't
      play any more, we gave that up, my back is fine now, I've dropped the course, I'm no longer
      on those pills, 烟已经戒了, 那辆车卖掉了, 旅行取消了, 课不上了, 会员退了, 腿已经好了, 药停了, 早就不玩了, 吉他不弹了, 健身房没再去过, 那份兼职辞了,
    团不跟了, 股票不炒了, 网课退掉了, 早就不打球了, the deal fell through, I've stopped going, I resigned last week]
passing:
  greeting: [Hi there!, Good morning, 'Hey, how''s it going?', Long time no see!, 'Hey Jo, good
      to hear from you!', Bye for now, Talk soon, Take care!, I'm back again, 'I''m doing well,
      thanks', Hope you're well, 'Right, I''d better go', 你好, 在吗, 早上好呀, 好久不见, 我又来了, 先这样，拜拜,
    晚安, 回头再聊, 我先去忙了]
  reaction: ['Thanks, that helps', 'Okay, sounds good', 'Wow, that''s amazing!', 'Haha, fair
      enough', I'll give that a try, That makes sense, I appreciate it, Good idea, I didn't
      know that, I totally agree, 'Perfect, I''ll go with the second one', I'll think about
      it, 'You''re doing great, keep it up!', So sorry to hear that, Congrats!, I'm so happy
      for you, That's really interesting, Your support means a lot, 'Yes, exactly', 'No, that''s
      all', 'Oh, by the way', Actually, Quick update, Just so you know, Never mind, I'll let
      you know how it goes, That looks lovely, 谢谢, 好的，明白了, 哈哈哈太逗了, 有道理, 行，我试试, 这个主意不错, 原来如此,
    太感谢了, 嗯嗯, 那就第一个吧, 我再想想, 辛苦了, 对了, 跟你说一声, 说实话, 没别的事了, 学到了, 听起来不错, 算了, 顺便说一下, 'Ha, that''s
      a good one', 'Oh, that was quick', She'll like that, 'Right, soup it is', That could work,
    'No way, really?', Fair point, I'll do that tonight, I'd never have guessed, Fingers crossed,
    'Got it, cheers', That's a relief, I'll write that down, That worked, 我记下了, 回头试一下, 这样就好办了,
    那我放心了, 笑死我了, 真的假的, 还挺简单的, 就照你说的办, 管用, 那还行, 我去看看]
  question: ['What''s the capital of Peru?', 'How long do you boil an egg?', 'Why is the sky
      blue?', 'Any tips for sleeping better?', 'What should I cook tonight?', 'How do I undo
      a git commit?', 'Is it going to rain tomorrow?', 'What do you think?', 'What have you
      been up to?', 'Do you have any pets?', I was wondering how vaccines work, I'm curious
      about black holes, 'What''s the difference between a latte and a flat white?', 'How much
      does a used car cost?', 'Is Lisbon worth visiting?', 'Can dogs eat grapes?', 'What''s
      15% of 240?', 'Where did you go on holiday?', 'Which laptop is best for students?', I
      have a quick question, 'Do I need to soak lentils?', 鸡蛋要煮几分钟？, 明天会下雨吗, 有什么好看的电影推荐？, 这个词是什么意思,
    为什么猫喜欢纸箱？, 晚饭吃什么好呢, 怎么去掉衣服上的油渍？, 你觉得呢, 基金和股票有什么区别, 北京有什么好玩的？, 感冒了能喝咖啡吗, 想问个问题, 一英里是多少公里,
    你会下棋吗, 跑步前要不要热身, 哪个牌子比较好, 有啥建议, 'Who wrote Dracula?', 'Is it safe to reheat rice?', 'How
      do I get rid of fruit flies?', 'When did the Berlin Wall fall?', 'Are electric cars cheaper
      to run?', 'Any idea why bread goes stale?', what does APR mean, how far is the moon, 'Should
      I tip in Japan?', 番茄炒蛋先放哪个, 飞机上能带充电宝吗, 空调开多少度省电, 唐朝有多少年, 绿茶和红茶哪个提神, 房贷利率是怎么算的, 这个字念什么,
    地铁几点停运, 为什么海水是咸的]
  request: [Tell me a joke, Write a short poem about rain, Translate this into German, 'Can
      you make it shorter?', Give me three dinner ideas, Help me draft an email, Explain compound
      interest, Recommend a podcast, I'd like to hear more about that, 'Could you check this
      sentence for me?', I need a word that rhymes with orange, Let's talk about something else,
    讲个笑话吧, 帮我写一段祝福语, 把这句翻译成英文, 再来一个, 推荐几本书, 帮我算一下, 给我列个清单, 解释一下什么是通货膨胀, 帮我润色一下, 换个话题吧, 想听听你的意见,
    Give me a riddle, Quiz me on state capitals, Summarise this article, Make it sound friendlier,
    Name a good board game, 出个谜语, 来首诗, 陪我聊会儿天, 编个小故事, 来点冷知识, 再短一点, 起个标题]
  mood: [It's pouring outside, I'm so tired today, What a long day, Just killing time, I'm bored,
    Lovely weather this morning, The traffic was awful, I'm starving, Just waiting for the kettle,
    I can't focus this afternoon, 'Mondays, eh', It's been a busy week, 今天好累, 外面下大雨了, 有点无聊,
    困死了, 今天天气真好, 刚吃完饭, 路上堵死了, 正在摸鱼, 饿了, 这周过得真快, 今天心情还行, My brain is fried, I'm on my lunch break,
    Can't sleep, The bus is late again, I just spilled my tea, It's freezing in here, I should
      be working, Slow day at the office, My phone's about to die, 刚睡醒, 睡不着, 在等外卖, 快下班了, 热死了,
    累瘫了, 午休时间, 排队中，好慢, 手机快没电了, 忙了一整天]
  remark: [Life is full of surprises, Technology changes so fast, Exercise is important for
      everyone, Family is what matters most, Cats are funny creatures, Prices keep going up
      everywhere, It's amazing how big the universe is, Hard work pays off, Apparently octopuses
      have three hearts, That must take a lot of patience, It's a complicated topic, 现在什么都涨价,
    人还是得多运动, 时间过得真快, 科技发展太快了, 听说章鱼有三颗心脏, 健康最重要, 这事儿挺复杂的, 网上说法都不一样]
